import type { RoleId } from '../roles.ts';

/** Each language with its file extensions. */
export const LANGUAGES: Record<string, string> = {
  TypeScript: 'ts tsx mts cts',
  JavaScript: 'js jsx mjs cjs',
  Python: 'py',
  Go: 'go',
  Rust: 'rs',
  Java: 'java',
  Kotlin: 'kt',
  'C#': 'cs',
  'F#': 'fs',
  Ruby: 'rb',
  PHP: 'php',
  Swift: 'swift',
  C: 'c',
  'C++': 'cc cpp cxx hpp',
  Scala: 'scala',
  Elixir: 'ex exs',
  Dart: 'dart',
  Shell: 'sh',
};

export const MANIFEST =
  /(?:^|\/)(?:package\.json|composer\.json|pyproject\.toml|requirements[\w-]*\.txt|Pipfile|go\.mod|Cargo\.toml|Gemfile|pom\.xml|build\.gradle(?:\.kts)?|mix\.exs|[^/]+\.[cf]sproj)$/;

/** By role, each technology with the names that it has in a manifest or a description. */
export const TECHNOLOGIES: Partial<Record<RoleId, Record<string, string>>> = {
  frontend: {
    React: 'react react.js reactjs',
    'Next.js': 'next.js nextjs',
    Vue: 'vue vue.js nuxt',
    Svelte: 'svelte sveltekit',
    Angular: 'angular',
    Blazor: 'blazor',
  },
  backend: {
    Express: 'express',
    Fastify: 'fastify',
    Koa: 'koa',
    Hono: 'hono',
    NestJS: 'nestjs',
    Django: 'django',
    Flask: 'flask',
    FastAPI: 'fastapi',
    Rails: 'rails',
    Sinatra: 'sinatra',
    Laravel: 'laravel',
    Spring: 'org.springframework.boot springframework',
    'ASP.NET': 'asp.net microsoft.net.sdk.web',
    Gin: 'gin-gonic',
    Echo: 'labstack',
    Axum: 'axum',
    Actix: 'actix-web',
    GraphQL: 'graphql',
    PostgreSQL: 'pg postgres postgresql psycopg psycopg2 psycopg2-binary npgsql pgx',
    MySQL: 'mysql mysql2',
    SQLite: 'sqlite sqlite3 better-sqlite3',
    MongoDB: 'mongodb mongoose pymongo',
    Redis: 'redis ioredis',
    Prisma: 'prisma',
    Drizzle: 'drizzle-orm',
    TypeORM: 'typeorm',
    Sequelize: 'sequelize',
    SQLAlchemy: 'sqlalchemy',
    'Entity Framework': 'microsoft.entityframeworkcore',
  },
  tester: {
    Vitest: 'vitest',
    Jest: 'jest',
    Mocha: 'mocha',
    Playwright: 'playwright',
    Cypress: 'cypress',
    pytest: 'pytest',
    RSpec: 'rspec rspec-rails',
    JUnit: 'junit junit-jupiter',
    xUnit: 'xunit',
    NUnit: 'nunit',
    PHPUnit: 'phpunit',
    Testify: 'testify',
  },
  devops: { Terraform: 'terraform', Kubernetes: 'kubernetes k8s', Pulumi: 'pulumi' },
  'prompt-engineer': { OpenAI: 'openai', Anthropic: 'anthropic anthropic-ai', LangChain: 'langchain' },
};

/** Words in a description that call for a role. */
export const DESCRIPTION_WORDS: Partial<Record<RoleId, RegExp>> = {
  frontend: /\b(?:front-?end|web ?app|website|ui|dashboard)\b/i,
  backend: /\b(?:back-?end|apis?|server|database|microservices?)\b/i,
  tester: /\b(?:tests?|testing|tester|tdd|qa)\b/i,
  devrel: /\b(?:docs|documentation|tutorials?)\b/i,
  security: /\b(?:security|payments?|compliance|encryption)\b/i,
  devops: /\b(?:devops|deployments?|infrastructure|ci\/cd)\b/i,
  designer: /\b(?:ux|designer|design system)\b/i,
  'prompt-engineer': /\b(?:llms?|prompts?|chatbot)\b/i,
};

/** Files that call for a role. */
export const FILE_SIGNS: readonly (readonly [RoleId, string, RegExp])[] = [
  [
    'tester',
    'test files',
    /(?:^|\/)(?:tests?|__tests__|e2e)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*\.py$|Tests?\.(?:cs|java|kt)$/,
  ],
  ['devrel', 'a README', /^readme(?:\.\w+)?$/i],
  ['devrel', 'a docs folder', /^docs?\//i],
  ['frontend', 'Vue', /\.vue$/],
  ['frontend', 'Svelte', /\.svelte$/],
  [
    'backend',
    'API routes',
    /(?:^|\/)(?:api|routes|controllers)\/[^/]+\.(?:[cm]?[jt]s|py|go|rb|cs|java|php|rs)$/i,
  ],
  ['backend', 'database code', /\.(?:sql|prisma)$|(?:^|\/)migrations\//i],
  ['devops', 'Terraform', /\.tf$/],
  ['devops', 'Helm', /(?:^|\/)Chart\.yaml$/],
];

export const CI_SIGNS: Record<string, RegExp> = {
  'GitHub Actions': /^\.github\/workflows\/(?!squad-|sync-squad-)/,
  'GitLab CI': /^\.gitlab-ci\.yml$/,
  CircleCI: /^\.circleci\//,
  'Azure Pipelines': /^azure-pipelines\.ya?ml$/,
  Jenkins: /^Jenkinsfile$/,
};

/** Folder names that a role looks after. */
export const ROLE_FOLDERS: Partial<Record<RoleId, RegExp>> = {
  tester: /^(?:tests?|__tests__|e2e)$/i,
  devrel: /^docs?$/i,
  frontend: /^(?:components|pages|frontend|ui|web)$/i,
  backend: /^(?:api|server|backend|controllers|migrations|db|prisma)$/i,
  devops: /^(?:workflows|infra|terraform|deploy|k8s)$/i,
  'prompt-engineer': /^prompts$/i,
};
