"""Reads and writes the format of docs/internals/certificate.md, to forge certificates in tests."""

from dataclasses import dataclass, replace
from math import comb

MAGIC = b"MRLSDRAW"


@dataclass
class Certificate:
    # Each bitmap as one number, by (prover's hand, opponent's hand, opposing stones, formation).
    records: dict
    version: int
    stones: int
    flying: int
    capture_optional: int = 0
    double_mill_takes_two: int = 0

    @staticmethod
    def parse(data):
        assert data.startswith(MAGIC)
        records = {}
        at = len(MAGIC) + header_fields(version=data[len(MAGIC)])
        header = data[len(MAGIC) : at]
        while data[at] != 255:
            key = (*data[at : at + 3], int.from_bytes(data[at + 3 : at + 6], "little"))
            end = at + 6 + bitmap_size(key)
            records[key] = int.from_bytes(data[at + 6 : end], "little")
            at = end
        assert at + 1 == len(data)
        return Certificate(records, *header)

    def encode(self):
        header = [self.version, self.stones, self.flying]
        header += [self.capture_optional, self.double_mill_takes_two]
        parts = [MAGIC, bytes(header[: header_fields(self.version)])]
        for key, bits in self.records.items():
            parts += [bytes(key[:3]), key[3].to_bytes(3, "little")]
            parts.append(bits.to_bytes(bitmap_size(key), "little"))
        return b"".join(parts) + b"\xff"

    def positions(self):
        return sum(bits.bit_count() for bits in self.records.values())

    def adding(self, prover, opponent, prover_hand=0):
        """Returns a copy that also lists a position, given as lists of points."""
        key = (prover_hand, 0, len(opponent), sum(1 << point for point in prover))
        free = [point for point in range(24) if point not in prover]
        rank = sum(comb(free.index(point), i + 1) for i, point in enumerate(sorted(opponent)))
        records = self.records | {key: self.records.get(key, 0) | 1 << rank}
        return replace(self, records=records)

    def without(self, unwanted):
        """Returns a copy without the records whose keys satisfy `unwanted`."""
        records = {key: bits for key, bits in self.records.items() if not unwanted(key)}
        assert len(records) < len(self.records)
        return replace(self, records=records)


def header_fields(version):
    return 3 if version == 1 else 5


def bitmap_size(key):
    return (comb(24 - key[3].bit_count(), key[2]) + 7) // 8
