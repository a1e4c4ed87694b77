def agent(observation: "dict[str, int]", configuration: object) -> int:
    return observation["step"] % 3
