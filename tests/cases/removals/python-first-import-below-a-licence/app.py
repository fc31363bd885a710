# Copyright the authors.
# Use it as you like.
import legacy
import web

app = web.App(legacy.CONF)
