"""The name under which docs for 0.1.0 had a writer's own report open its context."""

from pressrow.notebook import Context as Edition

__all__ = ["Edition"]
