class Bot {
    char choose(java.util.List<String> theirMoves) {
        return "RPS".charAt(theirMoves.size() % 3);
    }
}
