package dev.cardea.search;

import java.util.List;
import java.util.Map;

/** What is indexed of one element. The id is positive, and each list of values has at least one. */
public record Document(long id, Map<Field, List<Object>> values) {}
