"""Production settings, with one more URL: the floor."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
