package org.incrementaljdbc.conformance;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.EngineTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Each kind of query stays equal to its SELECT, incrementally, and writes exactly the rows that differ. */
@Tag("slow")
class QueryShapeTest extends ShopTestBase {
    @BeforeEach
    void createViews() {
        db.run(
                "CREATE VIEW priced_orders (buyer, cents) AS SELECT customer, amount * 100 FROM orders WHERE amount > 7",
                "CREATE VIEW spending AS SELECT buyer, sum(cents) AS spent FROM priced_orders GROUP BY buyer");
    }

    static List<Shape> shapes() {
        return Shapes.all();
    }

    static List<Shape> keyedShapes() {
        return shapes().stream().filter(shape -> !shape.key().isEmpty()).toList();
    }

    @EngineTest(cases = "shapes")
    void byComparing(Shape shape) {
        check(shape, "tracking = 'compare'", "");
    }

    @EngineTest(cases = "keyedShapes")
    void byWatermark(Shape shape) {
        String read = shape.query().replace("spending", "orders");
        String sources =
                Stream.of("customers", "orders", "items").filter(read::contains).collect(joining(", "));

        check(shape, "watermark = ts, deletes = 'apply'", " REFRESH ON CHANGES IN (" + sources + ")");
    }
}
