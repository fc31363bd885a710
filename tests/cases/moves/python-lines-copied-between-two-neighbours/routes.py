def build(app):
    app.add_route("/", home)
    app.add_route("/about", about)
    app.add_route("/contact", contact)
    app.use(sessions)
    log.info("routes are ready")
    metrics.count("routes", len(app.routes))
    return app
