package org.incrementaljdbc.workload;

import static java.util.stream.Collectors.joining;

import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The 24 tables of TPC-DS on PostgreSQL or DuckDB, and rounds of changes to them. */
public final class TpcdsSources {
    private static final long ABOVE_LOADED_KEYS = 1_000_000_000;

    /** Inventory is counted on the days whose key has this remainder by 7. */
    private static final int INVENTORY_DAY = 2_450_815 % 7;

    /** @param number the ticket or order, which a sale shares with its returns; for inventory, the day */
    private record Fact(Table table, String key, String number, List<String> measures) {}

    private static final List<Fact> FACTS = List.of(
            new Fact(
                    Table.STORE_SALES,
                    "ss_item_sk",
                    "ss_ticket_number",
                    List.of("ss_quantity", "ss_sales_price", "ss_ext_sales_price", "ss_net_profit")),
            new Fact(
                    Table.STORE_RETURNS,
                    "sr_item_sk",
                    "sr_ticket_number",
                    List.of("sr_return_quantity", "sr_return_amt", "sr_net_loss")),
            new Fact(
                    Table.CATALOG_SALES,
                    "cs_item_sk",
                    "cs_order_number",
                    List.of("cs_quantity", "cs_sales_price", "cs_ext_sales_price", "cs_net_profit")),
            new Fact(
                    Table.CATALOG_RETURNS,
                    "cr_item_sk",
                    "cr_order_number",
                    List.of("cr_return_quantity", "cr_return_amount", "cr_net_loss")),
            new Fact(
                    Table.WEB_SALES,
                    "ws_item_sk",
                    "ws_order_number",
                    List.of("ws_quantity", "ws_sales_price", "ws_ext_sales_price", "ws_net_profit")),
            new Fact(
                    Table.WEB_RETURNS,
                    "wr_item_sk",
                    "wr_order_number",
                    List.of("wr_return_quantity", "wr_return_amt", "wr_net_loss")),
            new Fact(Table.INVENTORY, "inv_item_sk, inv_warehouse_sk", "inv_date_sk", List.of("inv_quantity_on_hand")));

    private final Sandbox sandbox;
    private long rounds;
    private long slices;

    public TpcdsSources(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    public Sandbox sandbox() {
        return sandbox;
    }

    /** Loads every table, and indexes its primary and foreign keys. */
    public void load(double scale) throws SQLException {
        TpcdsGenerator generator = new TpcdsGenerator(scale);
        for (Table table : Table.getBaseTables()) {
            if (table != Table.DBGEN_VERSION) {
                String columns = Stream.of(table.getColumns())
                        .map(column -> column.getName() + " " + TpcdsGenerator.sqlType(column))
                        .collect(joining(", "));
                sandbox.execute("CREATE TABLE %s (%s)".formatted(table.getName(), columns));
                sandbox.engine().bulkLoad(sandbox.connection(), table.getName(), generator.rows(table));
                index(table);
            }
        }
        sandbox.engine().settle(sandbox);
    }

    /** Writes {@code share} of the rows of each fact table, as inserts, updates and deletes in equal parts. */
    public long changeFacts(double share) throws SQLException {
        Change change = Change.everyKind(share);
        long written = 0;
        rounds++;
        for (Change.Kind kind : change.kinds()) {
            slices++;
            for (Fact fact : FACTS) {
                written += sandbox.execute(statement(kind, fact, slice(fact, change)));
            }
        }
        return written;
    }

    /** Reprices and reclassifies {@code share} of the items, moves as many customers, and deletes as many addresses. */
    public void changeDimensions(double share) throws SQLException {
        Change change = Change.updates(share);
        slices++;
        sandbox.transact(List.of(
                "UPDATE item SET i_current_price = i_current_price + 1, i_category = 'Books' WHERE "
                        + change.slice("i_item_sk", slices),
                "UPDATE customer SET c_current_addr_sk = c_current_addr_sk + 1 WHERE "
                        + change.slice("c_customer_sk", slices),
                "DELETE FROM customer_address WHERE " + change.slice("ca_address_sk", slices)));
    }

    private void index(Table table) throws SQLException {
        List<String> columns = columns(table);
        Optional<Fact> fact = FACTS.stream().filter(each -> each.table == table).findFirst();
        String key = fact.map(each -> each.key + ", " + each.number).orElse(columns.get(0));
        sandbox.transact(sandbox.engine().addPrimaryKey(table.getName(), key));
        for (String column : columns) {
            if (column.endsWith("_sk") && !key.startsWith(column)) {
                sandbox.transact(sandbox.engine().createIndex(table.getName(), column));
            }
        }
    }

    /** Loaded rows only, so that a round's size does not depend on those before it. */
    private String slice(Fact fact, Change change) {
        return fact.table == Table.INVENTORY
                ? change.slice("(inv_date_sk + 31 * inv_item_sk)", slices) + " AND inv_date_sk % 7 = " + INVENTORY_DAY
                : change.slice(fact.number, slices) + " AND " + fact.number + " < " + ABOVE_LOADED_KEYS;
    }

    private String statement(Change.Kind kind, Fact fact, String slice) {
        String name = fact.table.getName();
        return switch (kind) {
            case INSERT ->
                "INSERT INTO %1$s SELECT %2$s FROM %1$s WHERE %3$s ON CONFLICT DO NOTHING"
                        .formatted(name, copyUnderNewKey(fact), slice);
            case UPDATE -> "UPDATE %s SET %s WHERE %s".formatted(name, assignments(fact), slice);
            case DELETE -> "DELETE FROM %s WHERE %s".formatted(name, slice);
        };
    }

    private static String assignments(Fact fact) {
        return fact.measures.stream()
                .map(column -> column + " = " + column + " + 1")
                .collect(joining(", "));
    }

    private String copyUnderNewKey(Fact fact) {
        long step = fact.table == Table.INVENTORY ? rounds % 6 + 1 : rounds * ABOVE_LOADED_KEYS;
        return columns(fact.table).stream()
                .map(column -> column.equals(fact.number) ? column + " + " + step : column)
                .collect(joining(", "));
    }

    private static List<String> columns(Table table) {
        return Stream.of(table.getColumns()).map(Column::getName).toList();
    }
}
