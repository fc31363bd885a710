package queue

func (q *Queue) Push(job Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs = append(q.jobs, job)
}

func (q *Queue) Pop() Job {
	job := q.jobs[0]
	q.jobs = q.jobs[1:]
	return job
}
