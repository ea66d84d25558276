openapi: 3.0.3
info: {title: Tarn, version: 0.1.0}

paths:
  /api/tarn/1.0/me:
    get:
      operationId: getSignedInUser
      tags: [Explorer]
      summary: Whose token this is
      responses:
        '200':
          description: The user
          content: {application/json: {schema: {$ref: '#/components/schemas/SignedInUser'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/search:
    get:
      operationId: searchCatalog
      tags: [Explorer]
      summary: Find catalogs, schemas, tables and views by name and tag
      parameters:
        - {name: query, in: query, schema: {type: string}, description: Each word must be in the full name or in a tag.}
        - {name: tag, in: query, schema: {type: string}, description: '`key` or `key=value`, on the object or on one of its columns.'}
        - {name: parent, in: query, schema: {type: string}, description: Only what lies directly in this catalog or schema.}
        - {name: type, in: query, schema: {type: string, enum: [CATALOG, SCHEMA, TABLE, VIEW]}}
        - {name: with_policies, in: query, schema: {type: boolean}, description: Only what has policies and the caller manages.}
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
        - {name: max_results, in: query, schema: {type: integer, minimum: 0}, description: '0 stands for 100; 10,000 at most.'}
      responses:
        '200':
          description: What the caller may see, nearest matches first
          content: {application/json: {schema: {$ref: '#/components/schemas/SearchMatches'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/tables/{full_name}/file-map:
    parameters:
      - {name: full_name, in: path, required: true, schema: {type: string}}
    get:
      operationId: getFileMap
      tags: [Explorer]
      summary: A table's files as boxes over two columns, and those that a filter would read
      description: Needs SELECT, and is refused under a row filter or column mask.
      parameters:
        - {name: x, in: query, schema: {type: string}, description: A column; by default the first key.}
        - {name: 'y', in: query, schema: {type: string}, description: A column; by default the next key.}
        - {name: filter, in: query, schema: {type: string}, description: What would follow WHERE.}
      responses:
        '200':
          description: The map
          content: {application/json: {schema: {$ref: '#/components/schemas/FileMap'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/tables/{full_name}/file-sizes:
    parameters:
      - {name: full_name, in: path, required: true, schema: {type: string}}
    get:
      operationId: getFileSizes
      tags: [Explorer]
      summary: A table's files by time of writing and size
      description: Needs SELECT, and is refused under a row filter or column mask.
      responses:
        '200':
          description: The sizes
          content: {application/json: {schema: {$ref: '#/components/schemas/FileSizes'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/loads/preview:
    post:
      operationId: previewLoad
      tags: [Explorer]
      summary: The first 50 rows that a load would read; nothing is stored
      description: Takes the parts of a load, and needs the same privileges. The request may hold 64 MB.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [table, file]
              properties:
                table: {type: string}
                format: {type: string}
                option: {type: array, items: {type: string}}
                file: {type: array, items: {type: string, format: binary}}
      responses:
        '200':
          description: The preview
          content: {application/json: {schema: {$ref: '#/components/schemas/LoadPreview'}}}
        default: {$ref: '#/components/responses/Error'}

components:
  schemas:
    SignedInUser:
      type: object
      required: [user_name, manages_metastore]
      properties:
        user_name: {type: string}
        manages_metastore: {type: boolean}
    SearchMatches:
      type: object
      required: [objects, total]
      properties:
        total: {type: integer}
        objects:
          type: array
          items:
            type: object
            required: [type, full_name, owner, updated_at, tags]
            properties:
              type: {type: string, enum: [CATALOG, SCHEMA, TABLE, VIEW]}
              full_name: {type: string}
              owner: {type: string}
              updated_at: {type: integer, format: int64}
              tags:
                type: array
                items:
                  type: object
                  required: [key, value]
                  properties:
                    key: {type: string}
                    value: {type: string}
                    column: {type: string, description: Absent for a tag on the object itself.}
    FileMap:
      type: object
      required: [version, columns, keys, boxes, files, bytes, read_files, read_bytes]
      properties:
        version: {type: integer, format: int64}
        columns: {type: array, items: {type: string}, description: What can be an axis.}
        keys: {type: array, items: {type: string}, description: The clustering keys or partition columns.}
        x: {$ref: '#/components/schemas/FileMapAxis'}
        'y': {$ref: '#/components/schemas/FileMapAxis'}
        boxes:
          type: array
          maxItems: 1000
          description: Files that would be drawn alike share a box, which encloses them all.
          items:
            type: object
            required: [x, 'y', files, bytes, read_files]
            properties:
              x: {$ref: '#/components/schemas/FileMapSpan'}
              'y': {$ref: '#/components/schemas/FileMapSpan'}
              files: {type: integer}
              bytes: {type: integer, format: int64}
              read_files: {type: integer}
        files: {type: integer, format: int64}
        bytes: {type: integer, format: int64}
        read_files: {type: integer, format: int64}
        read_bytes: {type: integer, format: int64}
    FileMapAxis:
      type: object
      required: [column, scale, ranks, labels]
      properties:
        column: {type: string}
        scale:
          type: string
          enum: [NUMBER, TIME, RANK]
          description: TIME is in milliseconds since 1970. RANK is a bound's place among all files' bounds.
        ranks: {type: integer}
        labels: {type: array, items: {type: string}, description: The values at even steps from the first rank to the last.}
    FileMapSpan:
      type: object
      required: [from, to]
      properties:
        from: {type: number}
        to: {type: number}
        min: {type: string, description: Absent if unknown.}
        max: {type: string, description: Absent if unknown.}
    FileSizes:
      type: object
      required: [target_bytes, files, bytes, small_files, points]
      properties:
        target_bytes: {type: integer, format: int64}
        files: {type: integer, format: int64}
        bytes: {type: integer, format: int64}
        small_files: {type: integer, format: int64, description: Those below half the target.}
        points:
          type: array
          description: Files that are alike in time and size share a point.
          items:
            type: object
            required: [written_at, bytes, files, small]
            properties:
              written_at: {type: integer, format: int64}
              bytes: {type: integer, format: int64}
              files: {type: integer}
              small: {type: boolean}
    LoadPreview:
      type: object
      required: [table_exists, columns, rows]
      properties:
        table_exists: {type: boolean}
        columns:
          type: array
          items:
            type: object
            required: [name, type_text]
            properties:
              name: {type: string}
              type_text: {type: string}
        rows: {type: array, items: {type: array, items: {type: string, nullable: true}}}
