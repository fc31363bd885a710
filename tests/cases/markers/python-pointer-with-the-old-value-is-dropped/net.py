RETRIES = 3
TIMEOUT = 10
HOST = 'localhost'
