package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.datasource.pooled.PooledDataSource;
import org.apache.ibatis.executor.BatchResult;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MyBatisTest extends ShopTestBase {

    interface Shop {
        @Update(CREATE)
        int create();

        @Insert("INSERT INTO orders (status) VALUES (#{status})")
        @Options(useGeneratedKeys = true, keyProperty = "id", keyColumn = "id")
        void add(Map<String, Object> order);

        @Select(value = REFRESH, affectData = true)
        @Options(flushCache = Options.FlushCachePolicy.TRUE)
        Map<String, Object> refreshAndReport();

        @Update(REFRESH)
        void refresh();
    }

    private final PooledDataSource pool = new PooledDataSource(DRIVER, url, null);
    private final Map<String, Object> order = new HashMap<>(Map.of("status", "new"));
    private SqlSessionFactory sessions;

    @BeforeEach
    void start() {
        Configuration configuration = new Configuration(new Environment("test", new JdbcTransactionFactory(), pool));
        configuration.addMapper(Shop.class);
        sessions = new SqlSessionFactoryBuilder().build(configuration);
        try (SqlSession session = sessions.openSession(true)) {
            assertThat(session.getMapper(Shop.class).create()).isEqualTo(2);
        }
    }

    @AfterEach
    void stop() {
        pool.forceCloseAll();
    }

    @Test
    void mapsTheReport() throws SQLException {
        try (SqlSession session = sessions.openSession()) {
            Shop shop = session.getMapper(Shop.class);
            shop.add(order);
            assertThat(order).containsEntry("id", 4L);
            assertThat(shop.refreshAndReport()).containsEntry("rows_inserted", 1L);
            shop.add(order);
            shop.refresh();
            session.commit();
        }
        assertFresh(4);
    }

    @Test
    void refreshesInABatch() throws SQLException {
        try (SqlSession session = sessions.openSession(ExecutorType.BATCH)) {
            Shop shop = session.getMapper(Shop.class);
            shop.add(order);
            shop.add(order);
            shop.refresh();
            assertThat(session.flushStatements())
                    .extracting(BatchResult::getUpdateCounts)
                    .containsExactly(new int[] {1, 1}, new int[] {2});
            session.commit();
        }
        assertFresh(4);
    }
}
