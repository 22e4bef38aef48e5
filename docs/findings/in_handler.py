"""All the time is spent in an exception's handler."""


def subject() -> None:
    try:
        raise ValueError
    except ValueError:
        sum(range(200_000_000))


subject()
