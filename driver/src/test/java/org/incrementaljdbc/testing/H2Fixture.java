package org.incrementaljdbc.testing;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;

/** Embedded H2 in its own mode, where names fold to upper case. */
public class H2Fixture implements EngineFixture {
    /** What goes at the end of the URL. */
    String settings() {
        return "";
    }

    @Override
    public Set<Capability> capabilities() {
        return EnumSet.of(
                Capability.TRANSACTIONS,
                Capability.SAVEPOINTS,
                Capability.PRIMARY_KEYS,
                Capability.READ_COMMITTED,
                Capability.COLUMN_LISTS,
                Capability.BARE_OFFSET,
                Capability.DISTINCT_ON,
                Capability.QUALIFY,
                Capability.RUNS_ANY_MIGRATION);
    }

    @Override
    public Sandbox createSandbox() {
        String url = "jdbc:h2:mem:" + Sandbox.uniqueName() + ";NON_KEYWORDS=DAY,MONTH,YEAR,HOUR,KEY,VALUE,USER";
        return new Sandbox(this, url + settings(), "public");
    }

    @Override
    public List<String> tables(Client client, String schema) {
        return client
                .rows(
                        "SELECT table_name FROM information_schema.tables WHERE table_type <> 'LOCAL TEMPORARY' AND lower(table_schema) = lower('"
                                + schema + "')")
                .stream()
                .map(name -> rules().fromCatalog(name).text())
                .sorted()
                .toList();
    }

    @Override
    public String quote(String identifier) {
        return rules().quote(new Name(identifier));
    }

    private LexicalRules rules() {
        return settings().contains("DATABASE_TO_LOWER") ? LexicalRules.H2_LOWER_CASE : LexicalRules.H2;
    }

    @Override
    public String spell(String sql) {
        return sql.replace("random()", "rand()")
                .replace("RECURSIVE tree AS", "RECURSIVE tree (id, depth) AS")
                .replace(
                        "SELECT id, status, region FROM orders JOIN",
                        "SELECT orders.id, status, region FROM orders JOIN")
                .replace("DISTINCT ON (customer) customer, id FROM", "DISTINCT ON (customer) customer, id, amount FROM")
                .replace(
                        "NATURAL LEFT JOIN (SELECT parent AS id, ts FROM s) b",
                        "LEFT JOIN (SELECT parent AS id, ts FROM s) b USING (id)")
                .replace("SELECT kind, found FROM kinds LEFT", "SELECT kinds.kind, found FROM kinds LEFT")
                .replace("(SELECT kind FROM kinds UNION ALL", "(SELECT kind + 0.00 AS kind FROM kinds UNION ALL")
                // A table hides a CTE of its name.
                .replace("WITH days AS (SELECT id AS days FROM s) SELECT days FROM days", "SELECT id AS days FROM s")
                .replace(
                        "WITH orders AS (SELECT id, amount + 1 AS amount FROM orders) SELECT * FROM orders",
                        "SELECT id, amount + 1 AS amount FROM orders");
    }

    @Override
    public String numbers(int count) {
        return "SYSTEM_RANGE(1, " + count + ") AS numbers(n)";
    }

    @Override
    public String showTimeZone() {
        return "SELECT setting_value FROM information_schema.settings WHERE setting_name = 'TIME ZONE'";
    }

    @Override
    public String useSchema(String schema) {
        return "SET SCHEMA " + schema;
    }
}
