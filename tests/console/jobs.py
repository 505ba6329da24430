"""Jobs for the workers' tests. Another process must be able to import them."""

import os
import time

from trollbridge.errors import Refusal


def own_id(progress):
    return os.getpid()


def refuse(text, progress):
    raise Refusal(text)


def for_ever(progress):
    while True:
        progress(0.5)
        time.sleep(0.01)


def crash(progress):
    os._exit(1)
