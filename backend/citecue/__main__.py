from citecue.cli import main

main()
