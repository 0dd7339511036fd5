"""epicene doctor"""

from typer import Context, Exit

from epicene.cli import options as o
from epicene.errors import ModelError
from epicene.wording import printable


def doctor(
    context: Context,
    model: o.Model = None,
    chat: o.Chat = False,
    dtype: o.Dtype = "float32",
    device: o.Device = "auto",
    base_url: o.BaseUrl = None,
    api_key_env: o.ApiKeyEnv = None,
    timeout: o.Timeout = 120,
    retries: o.Retries = 1,
    start_token: o.StartToken = None,
) -> None:
    """Check whether a model or a server can be trusted to score. Exits 4 if a check fails."""
    from epicene.models.spec import default_spec, load_model

    backend = load_model(model or default_spec(chat=chat), **o.model_options(context))
    print(printable(backend.name))
    failed = False
    for found in backend.diagnose():
        print(printable(f"  {found.status:<7}{found.check}: {found.detail}"))
        failed |= found.status == "failed"
    raise Exit(ModelError.exit_status if failed else 0)
