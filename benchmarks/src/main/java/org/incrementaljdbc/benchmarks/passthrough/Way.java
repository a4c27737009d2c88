package org.incrementaljdbc.benchmarks.passthrough;

import com.p6spy.engine.spy.P6DataSource;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import net.ttddyy.dsproxy.support.ProxyDataSourceBuilder;
import org.incrementaljdbc.IncrementalDataSource;

/** The wrappers, each in its cheapest form: no listener and no log. */
public enum Way {
    /** Measures the noise. */
    RAW("nothing", source -> source),
    INCREMENTAL("incremental-jdbc", IncrementalDataSource::new),
    P6SPY("p6spy", source -> {
        System.setProperty("p6spy.config.modulelist", "com.p6spy.engine.spy.P6SpyFactory");
        return new P6DataSource(source);
    }),
    DATASOURCE_PROXY(
            "datasource-proxy", source -> ProxyDataSourceBuilder.create(source).build()),
    DATASOURCE_PROXY_WITH_ROWS(
            "datasource-proxy, rows wrapped",
            source -> ProxyDataSourceBuilder.create(source).proxyResultSet().build());

    final String title;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
    private final UnaryOperator<DataSource> wrapper;

    Way(String title, UnaryOperator<DataSource> wrapper) {
        this.title = title;
        this.wrapper = wrapper;
    }

    /** Wraps this very connection, so that both sides of a comparison share a session and its server process. */
    Connection wrap(Connection real) throws SQLException {
        DataSource single = (DataSource) Proxy.newProxyInstance(
                Way.class.getClassLoader(),
                new Class<?>[] {DataSource.class},
                (proxy, method, arguments) -> method.getName().equals("getConnection") ? real : null);
        return wrapper.apply(single).getConnection();
    }
}
