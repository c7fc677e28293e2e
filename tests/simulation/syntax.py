"""The little of IRC's syntax that the servers need."""


def words_of(line):
    middle, has_trailing, trailing = line.decode().partition(" :")
    return [*middle.split(), trailing] if has_trailing else middle.split()


def tagged(tag, line):
    return f"@{tag};{line[1:]}" if line.startswith("@") else f"@{tag} {line}"
