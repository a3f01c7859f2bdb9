from guesser.cli import main

main(prog_name="guesser")
