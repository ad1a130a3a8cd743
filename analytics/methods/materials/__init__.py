"""What study materials do for students, allowing for who chose to use them."""
