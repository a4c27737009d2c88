package org.incrementaljdbc.conformance;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.EngineTest;

/** Each kind of query stays equal to its SELECT, incrementally, and writes exactly the rows that differ. */
class QueryShapeTest extends ShopTestBase {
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
