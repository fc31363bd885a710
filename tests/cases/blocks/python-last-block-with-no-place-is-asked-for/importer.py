class Importer:
    def __init__(self, path):
        self.path = path

    def run(self):
        return load(self.path)
