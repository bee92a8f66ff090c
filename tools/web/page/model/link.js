// The page's addresses, which are all relative:
//
//     ./?position=FEN&moves=d6_f4&ply=1    a line and a place in it; "_" stands for a space
//     ./?position=FEN&line=best            a position with its best line
//     ./?moves=d6_f4#record=TEXT           a whole record, and a line within it
//     ./?mode=play                         another mode

/**
 * @typedef {{position?: string, moves?: string[], ply?: number, record?: string,
 *            bestLine?: boolean, mode?: string}} Link
 */

// Servers refuse a first line of more than 8 KiB or so. A fragment is not sent to them.
const LONGEST_QUERY = 4000;

/**
 * @param {string} address
 * @returns {Link}
 */
export function readLink(address) {
  const { search, hash } = new URL(address, "file:///");
  const query = new URLSearchParams(`${search}&${hash.slice(1)}`);
  const ply = parseInt(query.get("ply") ?? "", 10);
  return {
    mode: query.get("mode") ?? undefined,
    position: query.get("position")?.replaceAll("_", " "),
    moves: (query.get("moves") ?? "").split(/[_\s]+/).filter(Boolean),
    ply: Number.isNaN(ply) ? undefined : Math.max(ply, 0),
    record: query.get("record") ?? undefined,
    bestLine: query.get("line") === "best",
  };
}

/** @param {Link} link */
export function writeLink({ mode, position, moves = [], ply = moves.length, record, bestLine }) {
  const query = [
    mode && `mode=${mode}`,
    position && `position=${position.replaceAll(" ", "_")}`,
    moves.length > 0 && `moves=${moves.map(encodeURIComponent).join("_")}`,
    ply < moves.length && `ply=${ply}`,
    bestLine && "line=best",
  ].filter(Boolean);
  const fragment = record ? [`${new URLSearchParams({ record })}`] : [];
  if (query.join("&").length > LONGEST_QUERY) fragment.unshift(query.splice(0).join("&"));
  const search = query.length > 0 ? `?${query.join("&")}` : "";
  return `./${search}${fragment.length > 0 ? `#${fragment.join("&")}` : ""}`;
}
