"""What each question tells about students, which ones look faulty, and which to ask next."""
