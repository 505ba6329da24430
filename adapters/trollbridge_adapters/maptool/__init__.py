"""MapTool's side of the bridge. Its macros only obey, so everything that can be worked out is done here."""

from .adapter import MapToolAdapter

ADAPTER = MapToolAdapter()
