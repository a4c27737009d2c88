package org.incrementaljdbc.examples.spring;

import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Orders {

    private final JdbcTemplate jdbc;

    Orders(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** The order and the refresh commit together, or not at all. */
    @Transactional
    void place(String item) {
        jdbc.update("INSERT INTO orders (item) VALUES (?)", item);
        jdbc.update("REFRESH INCREMENTAL TABLE open_orders");
    }

    List<String> openItems() {
        return jdbc.query("SELECT item FROM open_orders ORDER BY id", (row, number) -> row.getString("item"));
    }
}
