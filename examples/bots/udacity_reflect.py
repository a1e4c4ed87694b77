"""A Udacity player: plays what the opponent played last."""


class ReflectPlayer:
    next_move = "rock"

    def move(self) -> str:
        return self.next_move

    def learn(self, my_move: str, their_move: str) -> None:
        self.next_move = their_move
