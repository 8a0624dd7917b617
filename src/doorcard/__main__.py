from doorcard.cli.main import app

app(prog_name="doorcard")
