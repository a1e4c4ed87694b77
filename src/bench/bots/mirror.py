def agent(observation: "dict[str, int]", configuration: object) -> int:
    return observation["lastOpponentAction"] if observation["step"] else 0
