import { Injectable, NotFoundException } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Post } from './post.entity';
import { PostDto } from './post.dto';

@Injectable()
export class PostService {
  constructor(
    @InjectRepository(Post)
    private readonly repo: Repository<Post>,
  ) {}

  /** 查询全部 */
  async findAll() {
    return this.repo.find({
      order: { id: 'DESC' },
    });
  }

  /** 按作者查询 */
  async findByAuthor(authorId: number) {
    return this.repo.find({
      where: { authorId },
      order: { id: 'DESC' },
    });
  }

  /** 创建 */
  async create(dto: PostDto) {
    const post = this.repo.create(dto);
    post.status = 'draft';
    return this.repo.save(post);
  }

  /** 更新 */
  async update(id: number, dto: PostDto) {
    const post = await this.repo.findOneBy({ id });
    if (!post) {
      throw new NotFoundException('文章不存在');
    }
    Object.assign(post, dto);
    return this.repo.save(post);
  }

  /** 发布 */
  async publish(id: number) {
    const post = await this.repo.findOneBy({ id });
    if (!post) {
      throw new NotFoundException('文章不存在');
    }
    post.status = 'published';
    return this.repo.save(post);
  }

  /** 点赞 */
  async like(id: number) {
    const post = await this.repo.findOneBy({ id });
    if (!post) {
      throw new NotFoundException('文章不存在');
    }
    post.likes += 1;
    return this.repo.save(post);
  }

  /** 删除 */
  async remove(id: number) {
    const post = await this.repo.findOneBy({ id });
    if (!post) {
      throw new NotFoundException('文章不存在');
    }
    await this.repo.remove(post);
    return { ok: true };
  }

  /** 统计 */
  async count() {
    return this.repo.count();
  }
}
