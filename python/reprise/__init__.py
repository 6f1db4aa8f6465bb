"""Reprise games as Gymnasium environments. docs/training.md is the manual."""

import gymnasium

from ._gym import State
from ._library import EngineWarning, Error, GameFault
from .environments import Env, VectorEnv

__all__ = ["EngineWarning", "Env", "Error", "GameFault", "State", "VectorEnv"]

gymnasium.register("Reprise-v0", entry_point="reprise:Env", vector_entry_point="reprise:VectorEnv")
