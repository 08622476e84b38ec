"""Backtests, baselines and tuning."""
