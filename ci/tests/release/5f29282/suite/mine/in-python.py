import flametest


def stir(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


with flametest.Case() as case:
    case.gate()
    flametest.prove(case.scratch("file"), "there is no scratch folder")
    case.fact("answer", 42)
    case.progress()
    for count in case.phase("work", share=1):
        stir(count)
