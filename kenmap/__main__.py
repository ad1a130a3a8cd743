from kenmap.cli import main

main()
