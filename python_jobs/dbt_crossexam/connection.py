"""The dbt-duckdb plugin in `profiles.yml`: takes the project's turn and attaches the ledger."""

import json
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from crossexam.errors import UserError
from crossexam.jobs.publishing import Table, publish
from crossexam.jobs.run import current_run
from crossexam.jobs.versions import forget_other_releases
from crossexam.ledger.file import attach_ledger, wait_for_turn


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        run = current_run()
        if run is None:
            raise DbtRuntimeError("crossexam.yml is missing. Put it beside dbt_project.yml.")
        self.run = run
        self.has_turn = False

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Called just before the warehouse is opened."""
        # The profile's path is relative. From another folder, dbt would start a second warehouse.
        creds.path = str(self.run.config.layout.root / creds.path)
        if not self.has_turn:
            lock = wait_for_turn(self.run.config.layout.ledger, self.run.listener.warn)
            self.run.cleanup.callback(lock.release)
            self.run.cleanup.callback(DuckDBConnectionManager.close_all_connections)
            self.has_turn = True

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        def crossexam_publish(request: str) -> str:
            tables, remembered = json.loads(request)
            with conn.cursor() as cursor, self.run.noting_errors():
                publish(self.run, cursor, [Table(**one) for one in tables], remembered)
            return "published"

        try:
            with self.run.noting_errors():
                attach_ledger(conn, self.run.config.layout.ledger)
        except UserError as error:
            conn.close()
            raise DbtRuntimeError(str(error)) from None
        forget_other_releases(conn)
        conn.create_function("crossexam_publish", crossexam_publish, side_effects=True)
