"""`bowshot completion`: the script that lets a shell complete commands, options and names."""

import click
from click.shell_completion import get_completion_class

from bowshot.cli.options import completer
from bowshot.core.messages import Language, say
from bowshot.core.names import choose
from bowshot.core.wording import word

_SHELLS = [shell for shell in ("bash", "zsh", "fish", "powershell") if get_completion_class(shell)]


def command(lang: Language) -> click.Command:
    def completion(shell: str) -> None:
        script = get_completion_class(choose(shell, _SHELLS, field="shell"))
        assert script is not None
        root = click.get_current_context().find_root().command
        click.echo(script(root, {}, "bowshot", "_BOWSHOT_COMPLETE").source())

    return click.Command(
        "completion",
        callback=completion,
        params=[click.Argument(["shell"], shell_complete=completer(lambda: _SHELLS))],
        help=word(say("cli.completion.help", shells=_SHELLS), lang),
        epilog='eval "$(bowshot completion bash)"\nbowshot completion fish | source',
    )
