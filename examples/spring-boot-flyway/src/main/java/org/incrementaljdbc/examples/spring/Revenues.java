package org.incrementaljdbc.examples.spring;

import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;

interface Revenues extends JpaRepository<Revenue, String> {
    /** It joins the caller's transaction, and so sees what that has written. */
    @Modifying(flushAutomatically = true, clearAutomatically = true)
    @Query(value = "REFRESH INCREMENTAL TABLE revenue", nativeQuery = true)
    void refresh();
}
