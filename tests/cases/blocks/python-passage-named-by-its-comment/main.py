def main():
    # load the config
    cfg = load()
    connect(cfg)
    serve(cfg)
