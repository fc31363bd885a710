def load(path):
    text = path.read_text()
    if sys.platform == "win32":
        text = text.replace("\r\n", "\n")
    rows = text.split("\n")
    return [row for row in rows if row]
