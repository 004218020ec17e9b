from hideme.cli import main

main()
