<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cardea</groupId>
    <artifactId>cardea-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cardea-index-elasticsearch</artifactId>
  <name>Cardea search on Elasticsearch</name>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
      <comments>Cardea's own classes, and the shaded libraries other than Elasticsearch</comments>
    </license>
    <license>
      <name>Elastic-2.0 OR SSPL-1.0</name>
      <url>https://www.elastic.co/licensing/elastic-license</url>
      <comments>The shaded parts of the Elasticsearch server</comments>
    </license>
  </licenses>

  <properties>
    <client.version>7.17.29</client.version>
    <server.version>${client.version}</server.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-graphdb-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-graphdb-core</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.elasticsearch.client</groupId>
      <artifactId>elasticsearch-rest-high-level-client</artifactId>
      <version>${client.version}</version>
      <!-- It is shaded into this jar. Passed on, its Lucene 8 would break Lucene 9. -->
      <optional>true</optional>
      <exclusions>
        <exclusion>
          <!-- Its annotation processor would run in our compilation. -->
          <groupId>org.apache.logging.log4j</groupId>
          <artifactId>log4j-core</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-elasticsearch</artifactId>
    </dependency>
  </dependencies>

  <build>
    <testResources>
      <testResource>
        <directory>src/test/resources</directory>
        <filtering>true</filtering>
      </testResource>
    </testResources>
    <plugins>
      <!-- The jar is made and shaded early, so that other modules get it under `mvn test` too. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>process-classes</phase>
            <configuration>
              <forceCreation>true</forceCreation>
            </configuration>
          </execution>
          <execution>
            <id>fixtures</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- The client brings a whole server. These are the parts that building and sending queries can load. -->
              <artifactSet>
                <includes>
                  <include>org.elasticsearch.client:elasticsearch-rest-client</include>
                  <include>org.elasticsearch:elasticsearch</include>
                  <include>org.elasticsearch:elasticsearch-core</include>
                  <include>org.elasticsearch:elasticsearch-x-content</include>
                  <include>org.apache.lucene:lucene-core</include>
                  <include>org.apache.lucene:lucene-analyzers-common</include>
                  <include>org.apache.lucene:lucene-queries</include>
                  <include>org.apache.lucene:lucene-queryparser</include>
                  <include>org.apache.httpcomponents:*</include>
                  <include>commons-codec:commons-codec</include>
                  <include>com.fasterxml.jackson.core:jackson-core</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/services/org.*</exclude>
                    <exclude>META-INF/services/com.*</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.elasticsearch:elasticsearch</artifact>
                  <includes>
                    <include>META-INF/*.txt</include>
                    <include>org/apache/lucene/queries/*</include>
                    <include>org/elasticsearch/*</include>
                    <include>org/elasticsearch/common/*</include>
                    <include>org/elasticsearch/common/bytes/*</include>
                    <include>org/elasticsearch/common/io/stream/*</include>
                    <include>org/elasticsearch/common/logging/Deprecation*</include>
                    <include>org/elasticsearch/common/lucene/*</include>
                    <include>org/elasticsearch/common/lucene/search/*</include>
                    <include>org/elasticsearch/common/time/*</include>
                    <include>org/elasticsearch/common/unit/*</include>
                    <include>org/elasticsearch/common/util/set/*</include>
                    <include>org/elasticsearch/common/xcontent/*</include>
                    <include>org/elasticsearch/index/analysis/NamedAnalyzer*</include>
                    <include>org/elasticsearch/index/query/*</include>
                    <include>org/elasticsearch/index/search/Match*</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.apache.lucene:*</artifact>
                  <includes>
                    <include>META-INF/*.txt</include>
                    <include>org/apache/lucene/analysis/*</include>
                    <include>org/apache/lucene/analysis/core/*</include>
                    <include>org/apache/lucene/analysis/tokenattributes/*</include>
                    <include>org/apache/lucene/analysis/util/*</include>
                    <include>org/apache/lucene/document/DateTools*</include>
                    <include>org/apache/lucene/index/*Term*</include>
                    <include>org/apache/lucene/queries/*</include>
                    <include>org/apache/lucene/queryparser/classic/*</include>
                    <include>org/apache/lucene/queryparser/flexible/standard/*</include>
                    <include>org/apache/lucene/search/*</include>
                    <include>org/apache/lucene/search/spans/*</include>
                    <include>org/apache/lucene/store/*Exception*</include>
                    <include>org/apache/lucene/util/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>commons-codec:commons-codec</artifact>
                  <includes>
                    <include>META-INF/*.txt</include>
                    <include>org/apache/commons/codec/*</include>
                    <include>org/apache/commons/codec/binary/*</include>
                  </includes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>org.elasticsearch</pattern>
                  <shadedPattern>dev.cardea.shaded.org.elasticsearch</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.lucene</pattern>
                  <shadedPattern>dev.cardea.shaded.org.apache.lucene</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.http</pattern>
                  <shadedPattern>dev.cardea.shaded.org.apache.http</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.codec</pattern>
                  <shadedPattern>dev.cardea.shaded.org.apache.commons.codec</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>dev.cardea.shaded.com.fasterxml.jackson</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The tests run on the jar that users get, so they notice a class that the shading has left out. -->
          <classesDirectory>${project.build.directory}/${project.build.finalName}.jar</classesDirectory>
          <classpathDependencyExcludes>
            <exclude>org.elasticsearch*:*</exclude>
            <exclude>org.apache.lucene:*</exclude>
            <exclude>org.apache.logging.log4j:*</exclude>
            <exclude>joda-time:*</exclude>
          </classpathDependencyExcludes>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Fetches the server that the tests start. A build without tests is spared the download. -->
    <profile>
      <id>test-server</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.elasticsearch.distribution.integ-test-zip</groupId>
          <artifactId>elasticsearch</artifactId>
          <version>${server.version}</version>
          <type>zip</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>elasticsearch8</id>
      <properties>
        <server.version>8.19.21</server.version>
        <test>ElasticsearchContractTest,ElasticsearchIndexTest,FaultsTest</test>
      </properties>
    </profile>

    <!-- Needs -Dopensearch.home=FOLDER, the one that holds bin/opensearch and lib. -->
    <profile>
      <id>opensearch</id>
      <properties>
        <test>ElasticsearchContractTest,ElasticsearchIndexTest,FaultsTest</test>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <cardea.elasticsearch>zip</cardea.elasticsearch>
                <cardea.elasticsearch.distribution>${opensearch.home}</cardea.elasticsearch.distribution>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
