openapi: 3.0.3
info: {title: Tarn, version: 0.1.0}

paths:
  /api/2.0/sql/statements:
    post:
      operationId: executeStatement
      tags: [Statements]
      summary: Run one SQL statement in a session of its own
      description: A statement that fails is answered with 200 and the state FAILED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NewStatement'}}}
      responses:
        '200': {$ref: '#/components/responses/Statement'}
        default: {$ref: '#/components/responses/Error'}
  /api/2.0/sql/statements/{statement_id}:
    parameters:
      - $ref: '#/components/parameters/StatementId'
    get:
      operationId: getStatement
      tags: [Statements]
      summary: Read a statement's state, and the first chunk of its result
      parameters:
        - name: wait_timeout
          in: query
          description: How long to wait for the statement's end; by default, not at all.
          schema: {$ref: '#/components/schemas/StatementWait'}
      responses:
        '200': {$ref: '#/components/responses/Statement'}
        default: {$ref: '#/components/responses/Error'}
  /api/2.0/sql/statements/{statement_id}/result/chunks/{chunk_index}:
    parameters:
      - $ref: '#/components/parameters/StatementId'
      - {name: chunk_index, in: path, required: true, schema: {type: integer, minimum: 0}}
    get:
      operationId: getStatementChunk
      tags: [Statements]
      summary: Read a chunk of a result
      responses:
        '200':
          description: The chunk
          content: {application/json: {schema: {$ref: '#/components/schemas/StatementChunk'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/2.0/sql/statements/{statement_id}/cancel:
    parameters:
      - $ref: '#/components/parameters/StatementId'
    post:
      operationId: cancelStatement
      tags: [Statements]
      summary: Stop a statement
      description: One that has committed still succeeds. Read its state to learn which happened.
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

  /jdbc:
    post:
      operationId: avatica
      tags: [JDBC]
      summary: A call of Avatica's protocol, in JSON or protobuf
      requestBody:
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        '200': {description: Avatica's reply}
        default: {description: "Avatica's error, or Tarn's if the caller is not signed in"}
  /jdbc/v1/{call}:
    parameters:
      - {name: call, in: path, required: true, schema: {type: string}}
    post:
      operationId: driverCall
      tags: [JDBC]
      summary: A call of Tarn's driver, as docs/jdbc-protocol.md defines it
      requestBody:
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        '200': {description: The call's result or its error}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    StatementId: {name: statement_id, in: path, required: true, schema: {type: string}}

  responses:
    Statement:
      description: The statement
      content: {application/json: {schema: {$ref: '#/components/schemas/Statement'}}}

  schemas:
    StatementWait: {type: string, pattern: '^(0|[5-9]|[1-4][0-9]|50)s$', example: 10s}
    NewStatement:
      type: object
      required: [statement]
      example: {statement: 'SELECT :n + 1 AS next', parameters: [{name: 'n', value: '41', type: INT}]}
      properties:
        statement: {type: string}
        warehouse_id: {type: string, description: Ignored.}
        catalog: {type: string, default: main}
        schema: {type: string, default: default}
        parameters:
          type: array
          maxItems: 1000
          items:
            type: object
            required: [name]
            properties:
              name: {type: string, description: The marker without its colon.}
              value: {type: string, description: NULL if absent.}
              type: {type: string, default: STRING}
        row_limit: {type: integer, format: int64, minimum: 0, description: 0 is no limit.}
        byte_limit: {type: integer, format: int64, minimum: 0, description: 0 is no limit.}
        wait_timeout: {$ref: '#/components/schemas/StatementWait'}
        on_wait_timeout: {type: string, enum: [CONTINUE, CANCEL], default: CONTINUE}
        format: {type: string, enum: [JSON_ARRAY]}
        disposition: {type: string, enum: [INLINE]}
    Statement:
      type: object
      required: [statement_id, status]
      properties:
        statement_id: {type: string, format: uuid, description: As in system.query.history.}
        status:
          type: object
          required: [state]
          properties:
            state: {type: string, enum: [PENDING, RUNNING, SUCCEEDED, FAILED, CANCELED, CLOSED]}
            sql_state: {type: string}
            error:
              type: object
              required: [error_code, message, error_class]
              properties:
                error_code: {type: string, enum: [BAD_REQUEST, ABORTED, INTERNAL_ERROR]}
                message: {type: string}
                error_class: {type: string}
        manifest: {$ref: '#/components/schemas/StatementManifest'}
        result: {$ref: '#/components/schemas/StatementChunk'}
        warnings:
          type: array
          description: Such as that archived files were read. Absent if there are none.
          items: {type: string}
        metrics:
          type: object
          description: There once the statement has ended.
          required: [read_files, pruned_files, read_bytes, produced_rows, total_duration_ms]
          properties:
            read_files: {type: integer, format: int64}
            pruned_files: {type: integer, format: int64}
            read_bytes: {type: integer, format: int64}
            produced_rows: {type: integer, format: int64}
            total_duration_ms: {type: integer, format: int64}
    StatementManifest:
      type: object
      required: [format, schema, total_chunk_count, chunks, total_row_count, truncated]
      properties:
        format: {type: string, enum: [JSON_ARRAY]}
        schema:
          type: object
          required: [column_count, columns]
          properties:
            column_count: {type: integer}
            columns:
              type: array
              items:
                type: object
                required: [name, type_text, type_name, position]
                properties:
                  name: {type: string}
                  type_text: {type: string, example: BIGINT}
                  type_name: {type: string, example: LONG}
                  position: {type: integer}
                  type_precision: {type: integer}
                  type_scale: {type: integer}
        total_chunk_count: {type: integer}
        chunks: {type: array, items: {$ref: '#/components/schemas/StatementExtent'}}
        total_row_count: {type: integer, format: int64}
        truncated: {type: boolean, description: Whether row_limit or byte_limit left rows out.}
    StatementExtent:
      type: object
      required: [chunk_index, row_offset, row_count]
      properties:
        chunk_index: {type: integer}
        row_offset: {type: integer, format: int64}
        row_count: {type: integer, format: int64}
    StatementChunk:
      allOf:
        - $ref: '#/components/schemas/StatementExtent'
        - type: object
          required: [data_array]
          properties:
            data_array:
              type: array
              items: {type: array, items: {type: string, nullable: true}}
            next_chunk_index: {type: integer, description: Absent from the last chunk.}
            next_chunk_internal_link: {type: string}
