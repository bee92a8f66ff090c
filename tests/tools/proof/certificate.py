"""Reads and writes the format of docs/internals/certificate.md, to forge certificates in tests."""

from dataclasses import dataclass
from math import comb

MAGIC = b"MRLSDRAW\1"


@dataclass
class Certificate:
    stones: int
    flying: int
    # Each bitmap as one number, by (prover's hand, opponent's hand, opposing stones, formation).
    records: dict

    @staticmethod
    def parse(data):
        assert data.startswith(MAGIC)
        records = {}
        at = len(MAGIC) + 2
        while data[at] != 255:
            key = (*data[at : at + 3], int.from_bytes(data[at + 3 : at + 6], "little"))
            end = at + 6 + bitmap_size(key)
            records[key] = int.from_bytes(data[at + 6 : end], "little")
            at = end
        assert at + 1 == len(data)
        return Certificate(data[len(MAGIC)], data[len(MAGIC) + 1], records)

    def encode(self):
        parts = [MAGIC, bytes([self.stones, self.flying])]
        for key, bits in self.records.items():
            parts += [bytes(key[:3]), key[3].to_bytes(3, "little")]
            parts.append(bits.to_bytes(bitmap_size(key), "little"))
        return b"".join(parts) + b"\xff"

    def positions(self):
        return sum(bits.bit_count() for bits in self.records.values())

    def adding(self, prover, opponent):
        """Returns a copy that also lists a position with empty hands, given as lists of points."""
        key = (0, 0, len(opponent), sum(1 << point for point in prover))
        free = [point for point in range(24) if point not in prover]
        rank = sum(comb(free.index(point), i + 1) for i, point in enumerate(sorted(opponent)))
        records = self.records | {key: self.records.get(key, 0) | 1 << rank}
        return Certificate(self.stones, self.flying, records)

    def without(self, unwanted):
        """Returns a copy without the records whose keys satisfy `unwanted`."""
        records = {key: bits for key, bits in self.records.items() if not unwanted(key)}
        assert len(records) < len(self.records)
        return Certificate(self.stones, self.flying, records)


def bitmap_size(key):
    return (comb(24 - key[3].bit_count(), key[2]) + 7) // 8
