"""Starts a Spark session or borrows the user's, with the settings that the translated SQL relies on."""

import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from et_sql.errors import EtSqlError

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

# Whatever a user's session says, these decide what the SQL and the files mean.
_MEANING = {
    "spark.sql.ansi.enabled": "true",
    "spark.sql.caseSensitive": "false",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    "spark.sql.icu.caseMappings.enabled": "true",
    "spark.sql.legacy.parquet.nanosAsLong": "true",
    "spark.sql.legacy.timeParserPolicy": "CORRECTED",
    "spark.sql.parquet.compression.codec": "snappy",
    "spark.sql.parquet.datetimeRebaseModeInRead": "CORRECTED",
    "spark.sql.parquet.inferTimestampNTZ.enabled": "true",
    "spark.sql.parquet.int96RebaseModeInRead": "CORRECTED",
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.variable.substitute": "false",
}
_QUIET = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false", "spark.log.level": "OFF"}
_THIS_MACHINE_ONLY = {"spark.driver.bindAddress": "127.0.0.1", "spark.driver.host": "127.0.0.1"}
_LOCAL_MEMORY = "4g"  # Spark's own 1g is too little for a driver that is also the executor


def is_local(master: str) -> bool:
    return master.partition("[")[0] == "local"


@contextmanager
def session_for(spark: "SparkSession | str") -> Iterator["SparkSession"]:
    """A session with views and settings of its own. Spark is stopped afterwards if it was started here."""
    if not find_spec("pyspark"):
        raise EtSqlError("Spark is not installed. Add it with: pip install 'et-sql[spark]'")
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException
    from pyspark.sql import SparkSession

    try:
        if not isinstance(spark, str):
            yield _copy_of(spark)
        elif SparkSession.getActiveSession():
            raise EtSqlError("Spark is running already. Give its session in place of a master's URL.")
        else:
            with _start(spark) as started:
                yield _copy_of(started)
    except (PySparkException, Py4JError) as error:
        reason = str(getattr(error, "java_exception", error)).strip().partition("\n")[0]
        raise EtSqlError(f"Spark failed: {reason[:600]}") from error


def _start(master: str) -> "SparkSession":
    from pyspark.sql import SparkSession

    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=f"{home}/bin" if home else None):
        raise EtSqlError(
            f"Spark needs Java 17 or later, and there is none {'in JAVA_HOME' if home else 'on the PATH'}. "
            "On Debian or Ubuntu, add it with: sudo apt-get install default-jre-headless"
        )
    if is_local(master):
        os.environ.setdefault("SPARK_DRIVER_MEMORY", _LOCAL_MEMORY)
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)  # the tagger's workers need this package
    settings = _QUIET | (_THIS_MACHINE_ONLY if is_local(master) else {})
    on_interrupt = signal.getsignal(signal.SIGINT)
    spark = SparkSession.Builder().appName("et-sql").master(master).config(map=settings).getOrCreate()
    if signal.getsignal(signal.SIGINT) is not on_interrupt:  # Spark's own handler would outlast it
        signal.signal(signal.SIGINT, on_interrupt)
    return spark


def _copy_of(spark: "SparkSession") -> "SparkSession":
    copy = spark.newSession()
    inherited = copy.conf.getAll
    for name, value in (spark.conf.getAll | _MEANING).items():
        if inherited.get(name) != value and copy.conf.isModifiable(name):
            copy.conf.set(name, value)
    return copy
