from types import SimpleNamespace

from dialtable.cli import arguments


def test_windows_expands_what_its_shell_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("set [2].json", "set [1].json", "set 1.json", "map.txt"):
        (tmp_path / name).touch()
    monkeypatch.setattr(arguments, "sys", SimpleNamespace(platform="win32"))
    found = arguments.expanded(["set [?].json", "map.txt", "*.csv"])
    assert found == ["set [1].json", "set [2].json", "map.txt", "*.csv"]
