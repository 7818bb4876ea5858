"""Runs the steps of detection that touch every post on Apache Spark."""
