"""Uses every public name of the module, and prints the results. Run it among the databases."""

from pathlib import Path

import merels


def show_failure(function, *arguments):
    kinds = (merels.BadInputError, merels.MissingTableError, merels.DamagedError)
    try:
        function(*arguments)
    except merels.Error as error:
        print([isinstance(error, kind) for kind in (*kinds, ValueError)])


def show_value(value):
    outcome, dtc, dtw = value
    print(isinstance(value, merels.Value), value.outcome.name, int(outcome), dtc, dtw)
    print(value.dtc, value.dtw)


print(type(merels.__version__).__name__, merels.WHITE, merels.BLACK, *merels.POINTS)
print(int(merels.Outcome.LOSS), int(merels.Outcome.DRAW), int(merels.Outcome.WIN))
print(issubclass(merels.ReadFailedError, merels.Error), issubclass(merels.ReadFailedError, OSError))
print(merels.Position(1, 2)._asdict())

for path in ("end", Path("end.mrlz")):
    with merels.Database(path=path, cache_bytes=1 << 20) as database:
        position = database.position(start="start", moves="g7 b4 g4 d3")
        print(database.rules, *position, database.fen(position=position))
        print(*sorted(database.legal_moves(position=position)))
        print(*sorted(database.keeping_moves(position=database.fen(position))))
        show_value(database.probe(position=database.position()))
        print(database.probe("start", distances=False).outcome.name)
        values = database.probe_arrays(
            white=[[0b1011], [0x801002]],
            black=[0b1011 << 16, 0x200440],
            turn=merels.BLACK,
            white_hand=0,
            black_hand=0,
            pending_captures=0,
            quiet_plies=0,
        )
        print(isinstance(values, merels.Values), [str(array.dtype) for array in values])
        print(values.outcome.tolist(), values.dtc.tolist(), values.dtw.tolist())
        print(database.probe_arrays(*position, distances=False).outcome.tolist())
        show_failure(database.position, "start", "g7 g7")

database = merels.Database("partial")
show_failure(database.probe, "start")
database.close()
show_failure(database.probe, "start")
show_failure(merels.Database, "make.sh")
