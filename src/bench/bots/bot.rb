def choose(their_moves)
  %w[R P S][their_moves.size % 3]
end
