from fapply.model.remote.endpoint import Endpoint

__all__ = ["Endpoint"]
