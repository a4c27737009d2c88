/** An incremental table as a read-only Hibernate entity. */
@NullMarked
package org.incrementaljdbc.examples.hibernate;

import org.jspecify.annotations.NullMarked;
