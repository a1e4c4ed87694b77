exports.choose = (theirMoves) => "RPS"[theirMoves.length % 3];
