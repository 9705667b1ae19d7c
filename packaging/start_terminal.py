from tenzi_gui.cli.commands import main

main()
