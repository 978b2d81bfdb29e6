"""The HTTP server and the page. `api` and `worker` also run in the browser."""
