"""The FastAPI app, the wire protocol and the pages."""
