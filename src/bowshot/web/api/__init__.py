"""The routes of the API, as data: a server and the static build both answer from them."""
