"""Start the workbench."""

from collections.abc import Callable
from typing import Any

from kakuro_sat.core.errors import MissingExtraError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.system.streams import listening

HOST = "127.0.0.1"
PORT = 8945  # fixed, because a browser keeps saved work by port


def serve(
    puzzle: Puzzle | None = None, *, port: int = PORT, ready: Callable[[str], None] | None = None
) -> None:
    """Serve the workbench on 127.0.0.1 until interrupted. `ready` is called with its address."""
    serve_reading(puzzle, {}, port, ready)


def serve_reading(
    puzzle: Puzzle | None, besides: dict[str, Any], port: int, ready: Callable[[str], None] | None
) -> None:
    """As `serve`, with what the puzzle's file held `besides`, such as a picture or entries."""
    try:
        import uvicorn

        from kakuro_sat.web.app import Workbench
    except ImportError:
        raise MissingExtraError.of("The workbench", "web") from None
    with (
        listening(HOST, port) as listener,
        Workbench(puzzle, listener.getsockname()[1], besides) as workbench,
    ):
        config = uvicorn.Config(
            workbench,
            workers=1,  # or WEB_CONCURRENCY would be read
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            timeout_graceful_shutdown=0,
        )
        if ready:
            ready(f"http://{HOST}:{workbench.port}/")
        uvicorn.Server(config).run([listener])
